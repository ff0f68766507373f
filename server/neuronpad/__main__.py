from neuronpad.cli import main

main(prog_name="neuronpad")
