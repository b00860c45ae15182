words:
  on-page: op pagina N
  on-this-page: op deze pagina
  opposite: hiernaast
  overleaf: op de volgende pagina
  centre-pages: op de middenpagina’s
  front-cover: op de voorkant
  inside-front-cover: op de binnenzijde van de voorkant
  inside-back-cover: op de binnenzijde van de achterkant
  back-cover: op de achterkant
  contents: Inhoud
  index: Register
  see: zie
  see-also: zie ook
  notes: Notities
