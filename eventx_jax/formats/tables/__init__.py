"""CSV and workbooks: read with a text in each row, and written with an event in each."""
