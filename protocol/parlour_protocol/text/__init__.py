"""The text dialect: a pure translation between what people type and read, and messages."""
