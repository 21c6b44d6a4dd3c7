"""Predictions and explanations for new rows."""
