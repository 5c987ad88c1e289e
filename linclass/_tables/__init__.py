"""The one reader of CSV, workbooks and JSON, for corpora and gradebooks alike.

`decoding` turns bytes into text. `delimited`, `workbook` and `json_lines` give a list of `Row`.
The caller says with a `Layout` how to know its table, and the meaning of the cells is its own.
"""
