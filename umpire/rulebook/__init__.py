"""The rules in our own words, and the search that finds them."""

from umpire.rulebook.books import COMMON, Book, RuleEntry, Standing, book, book_keys
from umpire.rulebook.searching import consult, search, topics

__all__ = ["COMMON", "Book", "RuleEntry", "Standing", "book", "book_keys", "consult", "search", "topics"]
