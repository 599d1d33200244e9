interface Rule {
  cwes: number[];
  controls: string[];
}

/** The CWEs of each category are OWASP's own lists for the Top 10:2025. The other controls are this project's judgment. */
const BY_CATEGORY: Rule[] = [
  {
    cwes: [
      22, 23, 36, 59, 61, 65, 200, 201, 219, 276, 281, 282, 283, 284, 285, 352, 359, 377, 379, 402, 424, 425, 441, 497,
      538, 540, 548, 552, 566, 601, 615, 639, 668, 732, 749, 862, 863, 918, 922, 1275,
    ],
    controls: ['owasp:A01', 'pci:6.2.4', 'pci:7.2.1', 'iso:A.8.3', 'soc2:CC6.1', 'soc2:CC6.3'],
  },
  {
    cwes: [5, 11, 13, 15, 16, 260, 315, 489, 526, 547, 611, 614, 776, 942, 1004, 1174],
    controls: ['owasp:A02', 'pci:2.2.6', 'iso:A.8.9', 'soc2:CC7.1'],
  },
  { cwes: [447, 1035, 1104, 1329, 1357, 1395], controls: ['owasp:A03', 'pci:6.3.3', 'iso:A.8.8', 'soc2:CC7.1'] },
  {
    cwes: [
      261, 296, 319, 320, 321, 322, 323, 324, 325, 326, 327, 328, 329, 330, 331, 332, 334, 335, 336, 337, 338, 340, 342,
      347, 523, 757, 759, 760, 780, 916, 1240, 1241,
    ],
    controls: ['owasp:A04', 'pci:6.2.4', 'iso:A.8.24', 'soc2:CC6.1'],
  },
  {
    cwes: [
      20, 74, 76, 77, 78, 79, 80, 83, 86, 88, 89, 90, 91, 93, 94, 95, 96, 97, 98, 99, 103, 104, 112, 113, 114, 115, 116,
      129, 159, 470, 493, 500, 564, 610, 643, 644, 917,
    ],
    controls: ['owasp:A05', 'pci:6.2.4', 'iso:A.8.28', 'soc2:CC6.6'],
  },
  {
    cwes: [
      73, 183, 256, 266, 269, 286, 311, 312, 313, 316, 362, 382, 419, 434, 436, 444, 451, 454, 472, 501, 522, 525, 539,
      598, 602, 628, 642, 646, 653, 656, 657, 676, 693, 799, 807, 841, 1021, 1022, 1125,
    ],
    controls: ['owasp:A06', 'pci:6.2.1', 'iso:A.8.27', 'soc2:CC8.1'],
  },
  {
    cwes: [
      258, 259, 287, 288, 289, 290, 291, 293, 294, 295, 297, 298, 299, 300, 302, 303, 304, 305, 306, 307, 308, 309, 346,
      350, 384, 521, 613, 620, 640, 798, 940, 941, 1390, 1391, 1392, 1393,
    ],
    controls: ['owasp:A07', 'pci:8.3.1', 'iso:A.8.5', 'soc2:CC6.1'],
  },
  {
    cwes: [345, 353, 426, 427, 494, 502, 506, 509, 565, 784, 829, 830, 915, 926],
    controls: ['owasp:A08', 'pci:6.2.4', 'iso:A.8.28', 'soc2:CC6.8'],
  },
  { cwes: [117, 221, 223, 532, 778], controls: ['owasp:A09', 'pci:10.2.1', 'iso:A.8.15', 'soc2:CC7.2'] },
  {
    cwes: [
      209, 215, 234, 235, 248, 252, 274, 280, 369, 390, 391, 394, 396, 397, 460, 476, 478, 484, 550, 636, 703, 754, 755,
      756,
    ],
    controls: ['owasp:A10', 'pci:6.2.4', 'iso:A.8.28'],
  },
];

const BY_WEAKNESS: Rule[] = [
  { cwes: [74, 77, 78, 79, 88, 89, 90, 91, 116, 564, 643], controls: ['asvs:V1.2'] },
  { cwes: [94, 95, 917, 918, 1336], controls: ['asvs:V1.3'] },
  { cwes: [502, 611, 776], controls: ['asvs:V1.5'] },
  { cwes: [20], controls: ['asvs:V2.2'] },
  { cwes: [362, 840, 841], controls: ['asvs:V2.3'] },
  { cwes: [770, 799], controls: ['asvs:V2.4'] },
  { cwes: [614, 1004, 1275], controls: ['asvs:V3.3'] },
  { cwes: [693, 942, 1021], controls: ['asvs:V3.4'] },
  { cwes: [352, 346], controls: ['asvs:V3.5'] },
  { cwes: [601], controls: ['asvs:V3.7'] },
  { cwes: [444], controls: ['asvs:V4.2'] },
  { cwes: [434], controls: ['asvs:V5.2'] },
  { cwes: [22, 23, 36, 73], controls: ['asvs:V5.3'] },
  { cwes: [521], controls: ['asvs:V6.2', 'pci:8.3.6'] },
  { cwes: [287, 306, 204], controls: ['asvs:V6.3'] },
  { cwes: [307], controls: ['asvs:V6.3', 'pci:8.3.4'] },
  { cwes: [308], controls: ['asvs:V6.3', 'pci:8.4.2'] },
  { cwes: [1392, 1393], controls: ['asvs:V6.3', 'pci:2.2.2'] },
  { cwes: [640], controls: ['asvs:V6.4'] },
  { cwes: [384], controls: ['asvs:V7.2'] },
  { cwes: [613], controls: ['asvs:V7.3', 'pci:8.2.8'] },
  { cwes: [269, 284, 285, 425, 639, 862, 863], controls: ['asvs:V8.2'] },
  { cwes: [347], controls: ['asvs:V9.1'] },
  { cwes: [326, 327], controls: ['asvs:V11.3'] },
  { cwes: [328, 759, 916], controls: ['asvs:V11.4', 'pci:8.3.2'] },
  { cwes: [330, 338], controls: ['asvs:V11.5'] },
  { cwes: [295, 319, 523], controls: ['asvs:V12.2', 'pci:4.2.1', 'soc2:CC6.7'] },
  { cwes: [259, 321, 798], controls: ['asvs:V13.3', 'pci:8.6.2'] },
  { cwes: [489, 497, 548], controls: ['asvs:V13.4'] },
  { cwes: [200, 312, 598], controls: ['asvs:V14.2'] },
  { cwes: [525, 922], controls: ['asvs:V14.3'] },
  { cwes: [1035, 1104, 1395], controls: ['asvs:V15.2'] },
  { cwes: [915, 1321], controls: ['asvs:V15.3'] },
  { cwes: [532], controls: ['asvs:V16.2'] },
  { cwes: [778], controls: ['asvs:V16.3'] },
  { cwes: [209, 755], controls: ['asvs:V16.5'] },
];

export function suggestControls(cwes: (number | null)[]): string[] {
  const fitting = [...BY_CATEGORY, ...BY_WEAKNESS].filter((rule) => rule.cwes.some((cwe) => cwes.includes(cwe)));
  return [...new Set(fitting.flatMap(({ controls }) => controls))];
}
