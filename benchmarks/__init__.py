"""Speed and memory, measured on one core. `make bench` runs them all."""
