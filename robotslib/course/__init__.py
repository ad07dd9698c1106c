"""The course: lessons as data, their marking, and quizzes made from any file."""
