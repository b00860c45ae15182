"""PDF syntax, writers and the rasterizer. The only package that uses ReportLab's or pypdf's internals."""
