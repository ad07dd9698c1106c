"""Everything that touches the network or reads users' files."""
