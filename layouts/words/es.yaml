words:
  on-page: en la página N
  on-this-page: en esta página
  opposite: en la página opuesta
  overleaf: al dorso
  centre-pages: en las páginas centrales
  front-cover: en la portada
  inside-front-cover: en el interior de la portada
  inside-back-cover: en el interior de la contraportada
  back-cover: en la contraportada
  contents: Índice
  index: Índice alfabético
  see: véase
  see-also: véase también
  notes: Notas
