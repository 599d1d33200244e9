import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { docxText, pdfText } from '../support/documents';
import { unique } from '../support/factories';
import { openPortal } from '../support/portal';
import { reporting, xmlParts } from '../support/reports';

const portal = await openPortal();
const { as, id, make, mailsTo } = portal;
const { must, read, preview, further, deliver } = reporting(portal);

const assessmentIn = async (language: string, options: object = {}) =>
  make.assessment({ customerId: (await make.customer({ language })).id, ...options });
const templateNamed = async (title: string) =>
  (await read('engineer', `/findingtemplates?q=${encodeURIComponent(title)}`)).findingTemplates.find(
    (each: any) => each.title === title,
  );
const insert = async (path: string, templateId: string, assetId?: string) =>
  (await must('engineer', `${path}/findings/insert`, { templateId, assetId })).finding;
const checksOf = async (path: string, rule: string) =>
  (await read('engineer', `${path}/checks`)).checks.filter((check: any) => check.rule === rule);
const textsOf = async (who: string, kind: string, recordId: string) =>
  (await read(who, `/translations/${recordId}/texts?kind=${kind}&language=de`)).texts;
const translate = async (who: string, kind: string, recordId: string, ...texts: object[]) =>
  (await as(who)).post(`/translations/${recordId}/texts`, { kind, language: 'de', texts });

describe('whose language', () => {
  test('a reply is in the language that its call asks for, and in English if it asks for none', async () => {
    const user = await make.user(`/customers/${id('alder')}/users`, ['customer-admin']);
    const client = await as(user.id);
    expect((await client.must('/users/me', { language: 'de' })).profile.language).toBe('de');
    const refusal = async (language?: string) =>
      (await client.call('POST', '/users/me', { name: '' }, { 'accept-language': language })).body.fields.name;
    const [german, unasked, french] = await Promise.all([refusal('de-DE,de;q=0.9'), refusal(), refusal('fr')]);
    expect(unasked).toBe('This is required.');
    expect(new Set([german, unasked, french]).size).toBe(3);
    expect((await client.post('/users/me', { language: 'tlh' })).status).toBe(400);
  });

  test('an invitation is in the customer’s language, whoever sends it, and later mail in the person’s own', async () => {
    const { path, customerId, signer } = await assessmentIn('de', { stage: 'draft', findings: [{}] });
    const email = `${unique('invitee')}@example.com`;
    const body = { name: 'Invitee', email, roles: ['customer-member'] };
    await (await as('admin')).call('POST', `/customers/${customerId}/users`, body, { 'accept-language': 'es' });
    const [invitation] = await mailsTo(email);
    expect([invitation?.subject, invitation?.html]).toEqual([
      expect.stringContaining('Einladung'),
      expect.stringContaining('lang="de"'),
    ]);

    await must(signer.id, '/users/me', { language: 'fr' });
    await must('proofreader', `${path}/review`, { approve: true });
    expect((await mailsTo(signer.email)).at(-1)?.subject).toMatch(/rapport/i);
    expect((await mailsTo(portal.account('engineer').email)).at(-1)?.subject).toContain('The report is delivered');
  });

  test('a new customer takes the firm’s language, and an assessment its customer’s', () =>
    portal.database.rolledBack(async () => {
      await must('admin', '/settings', { language: 'en-GB' });
      expect((await make.assessment({ stage: 'unscheduled' })).language).toBe('en-GB');
    }));
});

describe('documents', () => {
  test('a German report has German words, dates and tags in both formats, and keeps them once it is approved', async () => {
    const { path, signer, methodology, assets } = await assessmentIn('de');
    expect(methodology).not.toContain('Map the application');
    const finding = await insert(path, (await templateNamed('SQL injection')).id, assets[0].id);
    expect(finding).toMatchObject({ title: 'SQL-Injection', severity: 'critical', cwe: 89 });
    const [pdf, word] = [await preview(path, 'pdf'), await preview(path, 'docx')];
    for (const text of [await pdfText(pdf.bytes), docxText(word.bytes)]) {
      expect(text).toMatch(/Kritisch.*9,8.*Beschreibung/);
      expect(text).toMatch(/\d\d\.\d\d\.\d{4}/);
      expect(text).not.toMatch(/\b(Critical|Description|Severity|Page|Appendix|Contents|the)\b/);
    }
    expect(await pdfText(pdf.bytes)).toMatch(/Seite 2 von \d+/);
    expect(pdf.bytes.toString('latin1')).toMatch(/\/Lang ?\(de\)/);
    expect(JSON.stringify(xmlParts(word.bytes))).toContain('w:val=\\"de-DE');
    expect([...(await checksOf(path, 'other-language')), ...(await checksOf(path, 'untranslated'))]).toEqual([]);

    await deliver(path);
    await must('sales', `/customers/${signer.customerId}`, { language: 'es' });
    expect(await pdfText((await further(signer.id, path, 'summary', 'pdf')).bytes)).toMatch(/Seite 2 von \d+/);
  });

  test('a report that changes its language takes its service’s methodology along, and leaves what was written', async () => {
    const { path, methodology } = await assessmentIn('en-US');
    await must('engineer', path, { methodology: `Our own opening.\n\n${methodology}` });
    const french = (await must('manager', path, { language: 'fr' })).assessment.methodology;
    expect(french).toMatch(/^Our own opening\./);
    expect(french).not.toContain('Map the application');
    expect((await must('manager', path, { language: 'en-US' })).assessment.methodology).toBe(
      `Our own opening.\n\n${methodology}`,
    );
  });

  test('a quote goes out in its customer’s language, names what is not translated, and stays as it was sent', async () => {
    const customer = await make.customer({ language: 'de', vendorId: id('house') });
    const draft = await make.quote({ customerId: customer.id });
    const path = `/quotes/${draft.id}`;
    await must('sales', path, {
      ...(await make.quoteBody()),
      assumptions: `${draft.assumptions}\n- You bring the coffee.`,
    });
    expect((await read('sales', `${path}/untranslated`)).untranslated.join()).toContain('You bring the coffee.');
    const pdf = async () => pdfText((await (await as('sales')).get(`${path}/pdf`)).bytes);
    expect(await pdf()).toMatch(/Angebot Q-\d+.*7\.000,00/);

    const { quote } = await must('sales', `${path}/send`);
    expect(quote.lines[0].name).not.toBe('Web application test');
    expect(quote.assumptions).toMatch(/^(?![^]*Testing is remote)[^]*- You bring the coffee\.$/);
    await must('sales', `/customers/${customer.id}`, { language: 'fr' });
    await must('sales', `${path}/withdraw`, { reason: 'Later' });
    expect(await pdf()).toContain('Angebot Q-');
  });
});

describe('the firm’s own words', () => {
  test('a template’s translation is marked and left out once its source changes, until someone confirms it', async () => {
    const { path } = await assessmentIn('de');
    const description = 'The server answers anyone who asks with the list of all of its users and their roles.';
    const { template } = await must('engineer', '/findingtemplates', {
      title: 'User list',
      severity: 'low',
      description,
    });
    const german = 'Der Server nennt jedem, der danach fragt, die Liste aller seiner Benutzer und ihrer Rollen.';
    await translate(
      'engineer',
      'template',
      template.id,
      { field: 'title', text: 'Benutzerliste' },
      { field: 'description', text: german },
    );
    expect(await insert(path, template.id)).toMatchObject({
      title: 'Benutzerliste',
      description: german,
      severity: 'low',
    });

    await must('engineer', `/findingtemplates/${template.id}`, { description: `${description} It is slow.` });
    expect((await textsOf('engineer', 'template', template.id)).map(({ state }: any) => state)).toEqual([
      'translated',
      'outdated',
    ]);
    const fallen = await insert(path, template.id);
    expect(fallen.description).toContain('It is slow.');
    expect(await checksOf(path, 'other-language')).toMatchObject([{ findingId: fallen.id, field: 'description' }]);

    expect(
      (
        await translate('engineer', 'template', template.id, {
          field: 'description',
          text: german,
          source: description,
        })
      ).status,
    ).toBe(409);
    await translate('engineer', 'template', template.id, { field: 'description', text: german });
    expect((await insert(path, template.id)).description).toBe(german);
  });

  test('a reworded heading loses its shipped translation, which is kept to start from, and a check names it', () =>
    portal.database.rolledBack(async () => {
      const { path, reportTypeId } = await assessmentIn('de');
      const { look } = (await read('admin', `/reporttypes/${reportTypeId}`)).reportType;
      const heading = async () =>
        (await read('engineer', `${path}/sections`)).sections.find(({ key }: any) => key === 'findings').title;
      const shipped = await heading();
      const sections = look.sections.map((each: any) =>
        each.key === 'findings' ? { ...each, title: 'What we found' } : each,
      );
      await must('admin', `/reporttypes/${reportTypeId}`, { look: { sections } });
      const field = 'sections.findings.title';
      expect(
        (await textsOf('admin', 'reportType', reportTypeId)).find((each: any) => each.field === field),
      ).toMatchObject({ state: 'outdated', text: shipped });
      expect(await heading()).toBe('What we found');
      expect((await checksOf(path, 'untranslated'))[0].message).toContain(
        '“What we found” has no translation into German',
      );

      await translate('admin', 'reportType', reportTypeId, { field, text: 'Was wir fanden', before: shipped });
      expect(
        (await translate('admin', 'reportType', reportTypeId, { field, text: 'Funde', before: shipped })).status,
      ).toBe(409);
      expect(await heading()).toBe('Was wir fanden');
      const lost = await translate('admin', 'reportType', reportTypeId, {
        field: 'sections.documentControl.text',
        text: 'Geheim.',
      });
      expect(lost.body.message).toContain('Keep {{customer}}');
    }));

  test('a partner’s translation of its terms is signed on its own quotes, and reaches nobody else’s', async () => {
    const terms = { kind: 'terms', name: 'Terms', text: 'Pay within a month.', isDefault: true };
    const [theirs] = [(await must('vendor-admin', '/clauses', terms)).clause, await must('sales', '/clauses', terms)];
    await translate('vendor-admin', 'clause', theirs.id, { field: 'text', text: 'Zahlbar in einem Monat.' });
    const sentBy = async (vendorId: string) =>
      (await make.quote({ customerId: (await make.customer({ language: 'de', vendorId })).id, status: 'sent' }))
        .legalTerms.text;
    expect([await sentBy(id('northgate')), await sentBy(id('house'))]).toEqual(['Zahlbar in einem Monat.', terms.text]);
  });
});

describe('spelling', () => {
  async function flagged(language: string, description: string) {
    const { path } = await assessmentIn(language, { findings: [{ title: 'SQL', description }] });
    const found = async () =>
      (await checksOf(path, 'spelling'))
        .filter(({ field }: any) => field === 'description')
        .map(({ quote }: any) => quote);
    return { found, quotes: await found() };
  }

  test.each([
    ['fr', 'L’attaquant peut lire les donées de l’application sur app.example.com.', 'donées'],
    ['es', 'El atacante puede leer las contrasenias de la aplicación.', 'contrasenias'],
    ['en-GB', 'The colour of the page tells which behavior to expect.', 'behavior'],
  ])('%s has a dictionary, to which the firm adds', async (language, description, wrong) => {
    const { found, quotes } = await flagged(language, description);
    expect(quotes).toEqual([wrong]);
    await must('engineer', '/words', { word: wrong });
    expect(await found()).toEqual([]);
  });

  test('nothing German is flagged until the operator adds a dictionary, in whichever encoding', async () => {
    const { found, quotes } = await flagged('de', 'Die Prüfung fand Fehlr.');
    expect(quotes).toEqual([]);
    const folder = join(portal.dataDir, 'dictionaries');
    mkdirSync(folder);
    writeFileSync(join(folder, 'de_DE.aff'), 'SET ISO8859-1\n');
    writeFileSync(join(folder, 'de_DE.dic'), '4\ndie\nPrüfung\nfand\nFehler\n', 'latin1');
    expect(await found()).toEqual(['Fehlr']);
  });
});
