"""Rulings, odds and table rolls."""
