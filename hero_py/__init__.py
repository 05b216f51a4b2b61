"""H.E.R.O. for the Vectrex, in Python."""
