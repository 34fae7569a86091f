//! Kakuro puzzles and their solver.
