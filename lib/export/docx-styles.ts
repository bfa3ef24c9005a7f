import { BorderStyle, type INumberingOptions, type IStylesOptions, LevelFormat, ShadingType } from "docx";

/** In twentieths of a point. The width is that of A4 within its margins. */
export const INDENT = 420;
export const TEXT_WIDTH = 9026;
export const DEEPEST_LEVEL = 8;

export const RULE = { style: BorderStyle.SINGLE, size: 4, color: "BBBBBB" };
export const WASH = { type: ShadingType.CLEAR, fill: "F3F2EE" };

const PAD = { ...RULE, color: WASH.fill, space: 4 };

const heading = (size: number, outlineLevel?: number) => ({
  run: { size, bold: true, color: "1C1F28" },
  paragraph: { keepNext: true, outlineLevel, spacing: { before: 320, after: 120 } },
});

export function stylesFor(language: string): IStylesOptions {
  // Word picks a Japanese, Chinese or Korean font by this; the same character is drawn differently in each.
  const eastAsia = { ja: "ja-JP", zh: "zh-CN", ko: "ko-KR" }[language];
  return {
    default: {
      document: {
        run: { font: { ascii: "Calibri", hAnsi: "Calibri" }, size: 22, language: { value: language, eastAsia } },
      },
      title: heading(44),
      heading1: heading(30, 0),
      heading2: heading(25, 1),
      listParagraph: { paragraph: { spacing: { after: 80 } } },
      footnoteText: { run: { size: 16 }, paragraph: { spacing: { after: 20 } } },
    },
    paragraphStyles: [
      { id: "Normal", name: "Normal", quickFormat: true, paragraph: { spacing: { after: 140 } } },
      {
        id: "Quote",
        name: "Quote",
        basedOn: "Normal",
        paragraph: { indent: { left: INDENT }, border: { left: { ...RULE, size: 18, space: 8 } } },
      },
      {
        id: "TableText",
        name: "Table Text",
        basedOn: "Normal",
        run: { size: 20 },
        paragraph: { spacing: { after: 0 } },
      },
      {
        id: "Code",
        name: "Code",
        basedOn: "Normal",
        run: { font: "Consolas", size: 19 },
        paragraph: {
          shading: WASH,
          spacing: { before: 120 },
          border: { top: PAD, bottom: PAD, left: PAD, right: PAD },
        },
      },
    ],
    characterStyles: [{ id: "InlineCode", name: "Inline Code", run: { font: "Consolas" } }],
  };
}

const levels = (look: (level: number) => object) =>
  Array.from({ length: DEEPEST_LEVEL + 1 }, (_, level) => ({
    level,
    style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: 340 } } },
    ...look(level),
  }));

export const stepsFrom = (start: number): string => `steps-from-${start}`;

/** In Word, the number that a list counts from is part of its definition. */
export const numberingFor = (starts: number[]): INumberingOptions => ({
  config: [
    { reference: "item", levels: levels((level) => ({ format: LevelFormat.BULLET, text: level % 2 ? "–" : "•" })) },
    ...starts.map((start) => ({
      reference: stepsFrom(start),
      levels: levels((level) => ({ format: LevelFormat.DECIMAL, text: `%${level + 1}.`, start })),
    })),
  ],
});
