"""The example networks."""
