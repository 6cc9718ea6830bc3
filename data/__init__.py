"""Shipped content. A package, so that it is found alike in a checkout and once installed."""

from pathlib import Path

FOLDER = Path(__file__).parent
