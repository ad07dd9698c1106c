"""What must hold of a file: the rows, their proof, why they fail, and the rules that meet them."""
