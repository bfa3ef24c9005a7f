import {
  format,
  getFormatDateInfo,
  isDateFormat,
  isValidFormat,
  TOKEN_FILL,
  TOKEN_GROUP,
  TOKEN_SKIP,
  tokenize,
} from "numfmt";

const DAYS_FROM_1900_TO_1904 = 1462;

/** Grouping and a currency's locale are left out, since separators differ by country; so is the padding that only lines figures up. */
const ungrouped = (code: string) =>
  tokenize(code.replace(/\[\$([^\]-]*)-[^\]]*\]/g, '"$1"'))
    .map(({ type, raw }) => ([TOKEN_GROUP, TOKEN_SKIP, TOKEN_FILL].includes(type) ? "" : raw))
    .join("");

/** 01/02/2026 means two things, so a full date is given year first. */
function dateFormat(code: string): string {
  const { year, month, day, hours, seconds } = getFormatDateInfo(code);
  if (!(year && month && day)) return code;
  return `yyyy-mm-dd${hours ? " hh:mm" : ""}${seconds ? ":ss" : ""}`;
}

function writerOf(code: string, from1904: boolean): (value: number) => string {
  const exact = (value: number) => String(Number(value.toPrecision(15)));
  if (/^(?:general|@|)$/i.test(code) || !isValidFormat(code)) return exact;
  const isDate = isDateFormat(code);
  const { year, month, day } = getFormatDateInfo(code);
  const shift = from1904 && isDate && (year || month || day) ? DAYS_FROM_1900_TO_1904 : 0;
  const pattern = isDate ? dateFormat(code) : ungrouped(code);
  return (value) => format(pattern, value + shift, { nbsp: false, throws: false }).trim();
}

/** Writes numbers as a spreadsheet shows them under a format's code. */
export function numberWriter(from1904 = false): (value: number, code?: string) => string {
  const writers = new Map<string, (value: number) => string>();
  return (value, code = "") => {
    const write = writers.get(code) ?? writerOf(code, from1904);
    writers.set(code, write);
    return write(value);
  };
}
