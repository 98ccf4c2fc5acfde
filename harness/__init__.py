"""Checks regression and forecasting code against specs and oracles."""
