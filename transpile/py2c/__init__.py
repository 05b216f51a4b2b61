"""Python to readable C. `docs/python-subset.md` says what is accepted.

`translator.translate` turns the rules into C, and `data.write_data` turns their content into
assembly. Both lay out values by `kinds`. Nothing is imported here, since a change of content
loads only the data writer.
"""
