words:
  on-page: à la page N
  on-this-page: sur cette page
  opposite: ci-contre
  overleaf: au verso
  centre-pages: en pages centrales
  front-cover: en couverture
  inside-front-cover: en deuxième de couverture
  inside-back-cover: en troisième de couverture
  back-cover: en quatrième de couverture
  contents: Sommaire
  index: Index
  see: voir
  see-also: voir aussi
  notes: Notes
