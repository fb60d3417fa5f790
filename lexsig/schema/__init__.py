"""What an input means: its format, the roles of its columns, whether it is whole or cut, and its family."""
