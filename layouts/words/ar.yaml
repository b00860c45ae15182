words:
  on-page: في الصفحة N
  on-this-page: في هذه الصفحة
  opposite: في الصفحة المقابلة
  overleaf: في ظهر الصفحة
  centre-pages: في صفحتي المنتصف
  front-cover: على الغلاف الأمامي
  inside-front-cover: داخل الغلاف الأمامي
  inside-back-cover: داخل الغلاف الخلفي
  back-cover: على الغلاف الخلفي
  contents: المحتويات
  index: الفهرس
  see: انظر
  see-also: انظر أيضًا
  notes: ملاحظات
