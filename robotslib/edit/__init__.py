"""Changing a file's lines and rules, and the one check that every edit passes."""
