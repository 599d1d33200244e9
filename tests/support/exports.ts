import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { pack } from 'tar-stream';
import { buffer } from 'node:stream/consumers';
import { png } from './factories';

/** Small exports in other tools' layouts, written for these tests. */

const picture = await png(320, 200);
const HIGH = 'CVSS:3.0/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N';

async function tarOf(files: Record<string, object | Buffer>) {
  const archive = pack();
  for (const [name, content] of Object.entries(files))
    archive.entry({ name }, Buffer.isBuffer(content) ? content : JSON.stringify(content));
  archive.finalize();
  return gzipSync(await buffer(archive));
}

export const pwndocLibrary = (title: string) => `- cvssv3: ${HIGH}
  category: Web
  priority: 4
  details:
    - locale: EN
      title: ${title}
      description: '<p>Seen at {{asset}}:</p><ul><li>first</li><li>second</li></ul><pre><code>GET /?q=&lt;script&gt;</code></pre><img src="data:image/png;base64,${picture.toString('base64')}" alt="The page">'
      remediation: <p>Encode the output.</p>
      references: [https://example.com/a_b]
    - locale: de
      title: ${title} auf Deutsch
`;

export const sysreptorTemplates = (title: string) =>
  tarOf({
    'one.json': {
      ...{ format: 'templates/v2', id: 'one', tags: ['Web'] },
      translations: [
        { language: 'en-US', is_main: false, data: { title: `${title} in English` } },
        {
          ...{ language: 'de-DE', is_main: true },
          data: {
            title,
            cvss: 'n/a',
            severity: 'low',
            precondition: 'Ein Konto',
            description: '![Bild](/images/name/a.png){width="50%"}',
          },
        },
      ],
    },
    'one-images/a.png': picture,
  });

const FINDING = { title: 'Weak cipher', severity: 'High' };

/** Each holds one High finding "Weak cipher" on 192.0.2.7, for a test of 3 to 7 March 2025, and a summary. */
export const PAST_PROJECTS: Record<string, (customer: string) => Promise<Uint8Array | string> | string | Uint8Array> = {
  'sysreptor-project': (customer) =>
    tarOf({
      'p.json': {
        ...{
          format: 'projects/v2',
          id: 'p',
          name: 'Spring test',
          project_type: { finding_fields: [{ id: 'owner_team', label: 'Owning team' }] },
        },
        report_data: {
          customer_name: customer,
          start_date: '2025-03-03',
          end_date: '2025-03-07',
          executive_summary: 'All **well**.',
        },
        findings: [
          {
            data: {
              ...FINDING,
              description: '![Proof](/images/name/a.png)',
              owner_team: 'Payments',
              affected_components: ['192.0.2.7:443'],
            },
          },
        ],
      },
      'p-images/a.png': picture,
    }),
  'ghostwriter-report': (customer) =>
    JSON.stringify({
      ...{
        title: 'Spring test',
        client: { name: customer },
        extra_fields: { executive_summary: '<p>All <b>well</b>.</p>' },
      },
      project: { start_date: '03 Mar 2025', end_date: '07 Mar 2025' },
      findings: [
        {
          ...FINDING,
          cvss_score: 0,
          affected_entities: '<p>192.0.2.7:443</p>',
          description: '<p>{{ client }}</p>',
          finding_guidance: '<p>For testers</p>',
        },
      ],
    }),
  'pwndoc-audit': (customer) =>
    JSON.stringify({
      datas: {
        ...{ name: 'Spring test', company: { name: customer }, date_start: '2025-03-03', date_end: '2025-03-07' },
        sections: [
          {
            name: 'Executive summary',
            customFields: [{ customField: { label: 'Text' }, text: '<p>All <b>well</b>.</p>' }],
          },
        ],
        findings: [{ title: FINDING.title, cvssv3: HIGH, scope: '192.0.2.7:443', poc: '<img src="65f0" alt="Proof">' }],
      },
    }),
  'plextrac-report': (customer) =>
    JSON.stringify({
      client_info: { name: customer },
      report_info: {
        ...{ name: 'Spring test', start_date: '2025-03-03T09:00:00Z', end_date: '2025-03-07T09:00:00Z' },
        exec_summary: { custom_fields: [{ label: 'Executive Summary', text: '<p>All <b>well</b>.</p>' }] },
      },
      summary: { ReportMedia: { 'a.png': { data: picture.toString('base64') } } },
      flaws_array: [
        {
          ...{ ...FINDING, sev: 1, status: 'Open', description: '<img src="/api/v1/uploads/a.png">' },
          affected_assets: { a: { asset: '192.0.2.7', ports: { p: { number: '443' } } } },
        },
      ],
    }),
};

export const dradisProject = () =>
  zipSync({
    '5/shot.png': picture,
    'dradis-repository.xml': strToU8(`<?xml version="1.0"?><dradis-template version="4">
<nodes><node><id>5</id><label>192.0.2.7</label><type-id>1</type-id><evidence><evidence><issue-id>9</issue-id>
<content>#[Output]#\nbc. nmap -p 443\n\n!/pro/projects/1/nodes/5/attachments/shot.png(Proof)!</content></evidence></evidence></node></nodes>
<issues><issue><id>9</id><text>#[Title]#\nWeak cipher\n\n#[Description]#\nIt is *weak*.\n\n#[Ease]#\nHard</text></issue></issues>
<tags><tag><name>!ff7f0e_moderate</name><taggings><tagging><taggable-id>9</taggable-id></tagging></taggings></tag></tags></dradis-template>`),
  });
