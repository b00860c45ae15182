// Usage: node fill_with_pdfjs.mjs PDF_JS_MODULE INPUT OUTPUT VALUES_JSON
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [modulePath, inputPath, outputPath, valuesJson] = process.argv.slice(2);
const { getDocument } = await import(pathToFileURL(modulePath));
const values = JSON.parse(valuesJson);
const document = await getDocument({ data: new Uint8Array(readFileSync(inputPath)) }).promise;
const page = await document.getPage(1);
for (const widget of await page.getAnnotations()) {
  if (widget.fieldName in values) document.annotationStorage.setValue(widget.id, { value: values[widget.fieldName] });
}
writeFileSync(outputPath, await document.saveDocument());
