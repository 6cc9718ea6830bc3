"""HAVOC: Wounds and Lucky 13, by Brent Spivey. The core game around the Wounds rules is ours."""
