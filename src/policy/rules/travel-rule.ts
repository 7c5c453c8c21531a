import type { Reason } from '../../core/errors.ts';
import type { Json, JsonObject } from '../../core/json.ts';

const MAX_CHARACTERS = 16_384;

/** FATF asks for one of these beside the originator's name. */
const IDENTIFIERS = [
  'geographicAddress',
  'nationalIdentification',
  'customerIdentification',
  'customerNumber',
  'dateAndPlaceOfBirth',
];

/** Why the data is not enough. It names fields and never repeats a value. */
export function validateTravelRule(data: JsonObject): Reason | null {
  const fault = faultIn(data);
  return fault === null ? null : { code: 'invalid_request', message: `travelRule${fault}` };
}

function faultIn(data: JsonObject): string | null {
  if (JSON.stringify(data).length > MAX_CHARACTERS) {
    return ` may have at most ${MAX_CHARACTERS} characters of JSON`;
  }
  if (data.selfHosted === true) return null;
  for (const party of ['originator', 'beneficiary']) {
    const persons = valuesAt(data, party, `${party}Person`);
    if (persons.length === 0) return ` needs ${party}.${party}Persons, or selfHosted: true`;
    for (const [index, person] of persons.entries()) {
      const place = `.${party}.${party}Persons.${index}`;
      const names = [
        ...valuesAt(person, 'naturalPerson', 'name', 'nameIdentifier', 'primaryIdentifier'),
        ...valuesAt(person, 'legalPerson', 'name', 'nameIdentifier', 'legalPersonName'),
      ];
      if (!names.some(holdsText))
        return `${place} needs a naturalPerson or legalPerson with a name`;
      const identifiers = ['naturalPerson', 'legalPerson'].flatMap((kind) =>
        IDENTIFIERS.flatMap((field) => valuesAt(person, kind, field)),
      );
      if (party === 'originator' && !identifiers.some(holdsText)) {
        return `${place} needs one of ${IDENTIFIERS.join(', ')}`;
      }
    }
  }
  return null;
}

/** Implementations of IVMS101 differ in letter case, underscores, plurals and lists of one. */
function valuesAt(value: Json | undefined, ...path: string[]): Json[] {
  if (value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, ...path));
  const [field, ...rest] = path;
  if (field === undefined) return [value];
  if (value === null || typeof value !== 'object') return [];
  const plain = (key: string): string =>
    key
      .toLowerCase()
      .replace(/_|(ses|s+)$/g, '')
      .replace(/s$/, '');
  return Object.entries(value).flatMap(([key, inner]) =>
    plain(key) === plain(field) ? valuesAt(inner, ...rest) : [],
  );
}

function holdsText(value: Json | undefined): boolean {
  if (typeof value === 'string') return value.trim() !== '';
  return value !== null && typeof value === 'object' && Object.values(value).some(holdsText);
}
