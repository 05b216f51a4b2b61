"""The tools that know H.E.R.O."""
