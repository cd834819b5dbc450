"""What an entry of the core's columns is. `render::Kind` in the core has the same numbers, and describes them."""

TEXT, HEADING, CODE, RULE, HEADER_ROW, ROW, BULLETS, FIRST_BULLETS, ITEM, FIRST_ITEM, QUOTE = range(11)
