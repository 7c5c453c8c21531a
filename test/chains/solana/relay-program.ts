// A Solana program, assembled here because no compiler for it comes from npm. It takes one account,
// a program, and calls that with its own instruction's data, as a multisig relays what was approved.

const [MOV, MOV_REG, ADD, ADD_REG, AND] = [0xb7, 0xbf, 0x07, 0x0f, 0x57];
const [LOAD, STORE, STORE_REG, CALL, EXIT] = [0x79, 0x7a, 0x7b, 0x85, 0x95];
/** Where the runtime puts the first account's address, its data's length and its data. */
const [ADDRESS, DATA_LENGTH, DATA] = [16, 88, 96];
const ROOM_TO_GROW = 10_240;

/** Opcode, destination register, source register, offset and constant. */
const CODE = [
  // r2 = the instruction's data, which follows the account and its rent epoch. r3 = its length.
  [LOAD, 2, 1, DATA_LENGTH, 0],
  [ADD_REG, 2, 1, 0, 0],
  [ADD, 2, 0, 0, DATA + ROOM_TO_GROW + 7],
  [AND, 2, 0, 0, -8],
  [LOAD, 3, 2, 8, 0],
  [ADD, 2, 0, 0, 16],
  // On the stack: the program's address, an empty list of accounts, the data and its length.
  [ADD, 1, 0, 0, ADDRESS],
  [STORE_REG, 10, 1, -40, 0],
  [STORE_REG, 10, 1, -32, 0],
  [STORE, 10, 0, -24, 0],
  [STORE_REG, 10, 2, -16, 0],
  [STORE_REG, 10, 3, -8, 0],
  [MOV_REG, 1, 10, 0, 0],
  [ADD, 1, 0, 0, -40],
  // No accounts and no seeds go with it.
  [MOV_REG, 2, 1, 0, 0],
  [MOV, 3, 0, 0, 0],
  [MOV, 5, 0, 0, 0],
  [CALL, 0, 1, 0, -1],
  [EXIT, 0, 0, 0, 0],
];

/** Little-endian fields, each given as its size in bytes and its value. */
function pack(...fields: number[][]): Buffer {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const bytes = Buffer.alloc(8);
      bytes.writeBigInt64LE(BigInt(value));
      return bytes.subarray(0, size);
    }),
  );
}

const words = (...values: number[]) => pack(...values.map((value) => [8, value]));

/** The smallest ELF that the loader takes: code, and one relocation that names the system call. */
export function relayProgram(): Buffer {
  const AT = {
    text: 0x100,
    dynamic: 0x200,
    dynsym: 0x280,
    dynstr: 0x2c0,
    'rel.dyn': 0x300,
    shstrtab: 0x340,
  };
  const HEADERS_AT = 0x400;
  const names = `\0${Object.keys(AT)
    .map((name) => `.${name}\0`)
    .join('')}`;
  const symbol = Buffer.from('\0sol_invoke_signed_c\0');
  const callAt = AT.text + 8 * CODE.findIndex(([op]) => op === CALL);
  const text = CODE.map(([op, to, from, offset, constant]) =>
    pack([1, op], [1, to | (from << 4)], [2, offset], [4, constant]),
  );
  // Tags: REL, RELSZ, RELENT, SYMTAB, STRTAB, STRSZ, and the end.
  const dynamic = words(
    17,
    AT['rel.dyn'],
    18,
    16,
    19,
    16,
    6,
    AT.dynsym,
    5,
    AT.dynstr,
    10,
    symbol.length,
    0,
    0,
  );
  const sections = [
    { name: 'text', type: 1, flags: 6, bytes: Buffer.concat(text) },
    { name: 'dynamic', type: 6, flags: 3, bytes: dynamic },
    {
      name: 'dynsym',
      type: 11,
      flags: 2,
      bytes: Buffer.concat([words(0, 0, 0), pack([4, 1], [4, 0x10]), words(0, 0)]),
    },
    { name: 'dynstr', type: 3, flags: 2, bytes: symbol },
    { name: 'rel.dyn', type: 9, flags: 2, bytes: pack([8, callAt], [4, 10], [4, 1]) },
    { name: 'shstrtab', type: 3, flags: 0, bytes: Buffer.from(names) },
  ];

  const file = Buffer.alloc(HEADERS_AT + 64 * (sections.length + 1));
  file.write('\x7fELF\x02\x01\x01', 'latin1');
  pack([2, 3], [2, 247], [4, 1], [8, AT.text], [8, 64], [8, HEADERS_AT], [4, 0]).copy(file, 16);
  pack(...[64, 56, 1, 64, sections.length + 1, sections.length].map((n) => [2, n])).copy(file, 52);
  const size = AT.shstrtab - AT.text;
  Buffer.concat([pack([4, 1], [4, 5]), words(AT.text, AT.text, AT.text, size, size, 8)]).copy(
    file,
    64,
  );
  for (const [index, { name, type, flags, bytes }] of sections.entries()) {
    bytes.copy(file, AT[name]);
    const header = [
      pack([4, names.indexOf(`.${name}\0`)], [4, type]),
      words(flags, AT[name], AT[name], bytes.length),
    ];
    Buffer.concat(header).copy(file, HEADERS_AT + 64 * (index + 1));
  }
  return file;
}
