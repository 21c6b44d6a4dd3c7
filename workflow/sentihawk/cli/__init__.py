"""The sentihawk command."""
