import { ROLES, type Role } from '@contract/roles';

// Sample data: every company and person here is made up, and every host is under a reserved name or range.

export const FIRM_NAME = 'Halyard Security (sample)';

export const VENDORS = {
  northgate: {
    name: 'Northgate IT Partners',
    domain: 'northgate.example',
    wholesaleDiscount: 20,
    defaultMarkup: 30,
    address: '410 Foundry Street, Chicago, IL',
  },
  bluepine: {
    name: 'Bluepine Managed Services',
    domain: 'bluepine.example',
    wholesaleDiscount: 15,
    defaultMarkup: 22,
    address: '88 Cedar Row, Portland, OR',
  },
};
export type VendorKey = keyof typeof VENDORS;

interface SampleCustomer {
  name: string;
  industry: string;
  vendor: VendorKey | 'house';
  /** The contact, who is also its admin. */
  contact: string;
  address: string;
}

export const CUSTOMERS = {
  alder: {
    name: 'Alder & Finch Bank',
    industry: 'Financial services',
    vendor: 'northgate',
    contact: 'Camille Okafor',
    address: '1 Exchange Plaza, Chicago, IL',
  },
  brightwell: {
    name: 'Brightwell Health',
    industry: 'Healthcare',
    vendor: 'bluepine',
    contact: 'Owen Castellanos',
    address: '250 Mercy Avenue, Seattle, WA',
  },
  cartwheel: {
    name: 'Cartwheel Commerce',
    industry: 'Retail',
    vendor: 'northgate',
    contact: 'Ingrid Solberg',
    address: '77 Market Lane, Minneapolis, MN',
  },
  dunmore: {
    name: 'Dunmore Freight',
    industry: 'Logistics',
    vendor: 'house',
    contact: 'Tariq Mensah',
    address: '9 Dockside Road, Savannah, GA',
  },
  eclair: {
    name: 'Éclair Hotels',
    industry: 'Hospitality',
    vendor: 'bluepine',
    contact: 'Margaux Lefèvre',
    address: '12 Rue des Tilleuls, Montréal, QC',
  },
  fernhill: {
    name: 'Fernhill University',
    industry: 'Education',
    vendor: 'house',
    contact: 'Anil Raghavan',
    address: '1 College Green, Amherst, MA',
  },
  gridline: {
    name: 'Gridline Energy',
    industry: 'Energy and utilities',
    vendor: 'northgate',
    contact: 'Beth Kowalczyk',
    address: '600 Turbine Way, Tulsa, OK',
  },
  harrow: {
    name: 'Harrow Legal',
    industry: 'Legal',
    vendor: 'house',
    contact: 'Julian Adeyemi',
    address: '30 Court Square, Boston, MA',
  },
  inkwell: {
    name: 'Inkwell Media',
    industry: 'Media',
    vendor: 'bluepine',
    contact: 'Noor Haddad',
    address: '145 Press Street, Brooklyn, NY',
  },
  juniper: {
    name: 'Juniper Payroll',
    industry: 'Software',
    vendor: 'northgate',
    contact: 'Sam Whitlock',
    address: '3 Canal Works, Austin, TX',
  },
  kestrel: {
    name: 'Kestrel Robotics',
    industry: 'Manufacturing',
    vendor: 'house',
    contact: 'Hana Yoshida',
    address: '18 Assembly Drive, Pittsburgh, PA',
  },
  larkspur: {
    name: 'Larkspur Foundation',
    industry: 'Non-profit',
    vendor: 'northgate',
    contact: 'Peter Lindqvist',
    address: '5 Meadow Court, Madison, WI',
  },
} satisfies Record<string, SampleCustomer>;
export type CustomerKey = keyof typeof CUSTOMERS;

export interface SamplePerson {
  key: string;
  name: string;
  email: string;
  roles: Role[];
  company: 'firm' | VendorKey | CustomerKey;
}

export function emailOf(name: string, domain: string): string {
  return `${name
    .normalize('NFD')
    .toLowerCase()
    .replace(' ', '.')
    .replace(/[^a-z.]/g, '')}@${domain}.example`;
}

function person(key: string, name: string, role: Role, company: SamplePerson['company']): SamplePerson {
  return { key, name, roles: [role], company, email: emailOf(name, company === 'firm' ? 'halyard' : company) };
}

export const adminKeyOf = (customer: CustomerKey): string =>
  ({ alder: 'customer-admin', brightwell: 'other-customer-admin' })[customer as string] ?? `${customer}-admin`;

export const PEOPLE: SamplePerson[] = [
  person('admin', 'Ada Merrick', 'admin', 'firm'),
  person('manager', 'Marcus Bell', 'manager', 'firm'),
  person('sales', 'Sofia Reyes', 'sales', 'firm'),
  person('engineer', 'Elena Varga', 'engineer', 'firm'),
  person('second-engineer', 'Kofi Asante', 'engineer', 'firm'),
  person('third-engineer', 'Wen Zhao', 'engineer', 'firm'),
  person('proofreader', 'Priya Nair', 'proofreader', 'firm'),
  person('vendor-admin', 'Victor Hale', 'vendor-admin', 'northgate'),
  person('vendor-member', 'Nina Brandt', 'vendor-member', 'northgate'),
  person('other-vendor-admin', 'Grace Tanaka', 'vendor-admin', 'bluepine'),
  ...(Object.keys(CUSTOMERS) as CustomerKey[]).map((key) =>
    person(adminKeyOf(key), CUSTOMERS[key].contact, 'customer-admin', key),
  ),
  person('customer-member', 'Dev Malhotra', 'customer-member', 'alder'),
];

/** The accounts that the sign-in page offers. */
export const LISTED_KEYS = [...ROLES, 'other-vendor-admin', 'other-customer-admin'];
