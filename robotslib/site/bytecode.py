def added(name, files, pyodide): return files
