"""The story that a new installation starts with. Its town, pages and publishers are invented."""
