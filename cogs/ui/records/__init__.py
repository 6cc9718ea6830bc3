"""A battle's log, report, replay and scenario file."""
