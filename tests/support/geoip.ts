const text = (value: string) => Buffer.concat([Buffer.of(0x40 | Buffer.byteLength(value)), Buffer.from(value)]);

function encode(value: string | number | object): Buffer {
  if (typeof value === 'string') return text(value);
  if (typeof value === 'number') return Buffer.of(0xa1, value);
  const entries = Object.entries(value);
  return Buffer.concat([
    Buffer.of(0xe0 | entries.length),
    ...entries.flatMap(([key, each]) => [text(key), encode(each)]),
  ]);
}

/** A MaxMind DB of one node, in which 0.0.0.0/1 is this place and every other address is unknown. */
export function geoIpFile(city: string, country: string) {
  return Buffer.concat([
    Buffer.of(0, 0, 17, 0, 0, 1),
    Buffer.alloc(16),
    encode({ city: { names: { en: city } }, country: { names: { en: country } } }),
    Buffer.from('abcdef', 'hex'),
    Buffer.from('MaxMind.com'),
    encode({ node_count: 1, record_size: 24, ip_version: 4, binary_format_major_version: 2, build_epoch: 0 }),
  ]);
}
