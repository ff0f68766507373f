"""What users have saved and shared, in SQLite."""
