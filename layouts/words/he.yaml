words:
  on-page: בעמוד N
  on-this-page: בעמוד זה
  opposite: בעמוד שממול
  overleaf: מעבר לדף
  centre-pages: בעמודי האמצע
  front-cover: על הכריכה הקדמית
  inside-front-cover: בצד הפנימי של הכריכה הקדמית
  inside-back-cover: בצד הפנימי של הכריכה האחורית
  back-cover: על הכריכה האחורית
  contents: תוכן העניינים
  index: מפתח
  see: ראו
  see-also: ראו גם
  notes: הערות
