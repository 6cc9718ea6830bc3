"""The report on a finished battle, and its replay. All of it is read from the log."""
