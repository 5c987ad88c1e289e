"""The book's corpora and lexicon, and readers for data of your own. Nothing is downloaded."""

from linclass.datasets._corpus import Corpus
from linclass.datasets._folders import read_folders
from linclass.datasets._installed import lexicon, load
from linclass.datasets._table import read_table

__all__ = ["Corpus", "lexicon", "load", "read_folders", "read_table"]
