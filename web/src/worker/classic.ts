// Only classic workers start from file://. Pyodide refuses a worker in which it finds this, though
// once bundled it runs there well.
Object.assign(self, { importScripts: undefined });
