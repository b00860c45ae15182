words:
  on-page: na página N
  on-this-page: nesta página
  opposite: na página ao lado
  overleaf: no verso
  centre-pages: nas páginas centrais
  front-cover: na capa
  inside-front-cover: na segunda capa
  inside-back-cover: na terceira capa
  back-cover: na contracapa
  contents: Sumário
  index: Índice remissivo
  see: ver
  see-also: ver também
  notes: Notas
