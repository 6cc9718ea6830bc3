"""A campaign's pages, rounds, results and posts."""
