"""A Cut Above the Rest, by Chris Von Fahnestock."""
