/** Tesseract's codes, such as `eng` and `deu`. */
export function ocrLanguages(): string[] {
  return process.env.STORMDESK_OCR_LANGUAGES?.match(/\w+/g) ?? ["eng"];
}
