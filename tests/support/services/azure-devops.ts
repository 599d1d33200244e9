import { standIn, type Call, type Reply } from './stand-in';

const STATES = Object.entries({ New: 'Proposed', Active: 'InProgress', Resolved: 'Resolved', Closed: 'Completed' });

/** Azure Boards, for one project, “Web shop”, with the Agile process's Bug. */
export async function azureStandIn() {
  const items: any[] = [];
  const project = { visibility: 'private' };
  const fields: any[] = [
    { referenceName: 'Microsoft.VSTS.Common.ValueArea', alwaysRequired: true, defaultValue: 'Business' },
    ...['System.Title', 'System.State', 'System.AreaId', 'System.IterationId'].map((referenceName) => ({
      referenceName,
      alwaysRequired: true,
    })),
    ...['System.Tags', 'Microsoft.VSTS.TCM.ReproSteps', 'Microsoft.VSTS.Common.Priority'].map((referenceName) => ({
      referenceName,
    })),
  ].map((field) => ({ name: field.referenceName.split('.').at(-1), defaultValue: null, ...field }));
  const transitions = Object.fromEntries(STATES.map(([from]) => [from, STATES.map(([to]) => ({ to, actions: null }))]));

  function patch({ headers, body }: Call, item: any): Reply {
    if (headers['content-type'] !== 'application/json-patch+json')
      return [400, { message: 'Content-Type is not supported.' }];
    const values = Object.fromEntries(body.map(({ path, value }: any) => [path.slice('/fields/'.length), value]));
    const unknown = Object.keys(values).find((name) => !fields.some(({ referenceName }) => referenceName === name));
    if (unknown) return [400, { message: `TF51535: Cannot find field ${unknown}.` }];
    const state = values['System.State'];
    if (state && !transitions[item.fields['System.State']]!.some(({ to }) => to === state))
      return [
        400,
        { message: `The field 'State' contains the value '${state}' that is not in the list of supported values` },
      ];
    Object.assign(item.fields, values);
    if (!items.includes(item)) items.push(item);
    return [200, item];
  }

  function answer(call: Call): Reply {
    const { line, url, headers, body } = call;
    if (headers.authorization !== `Basic ${btoa(':azure-token')}`) return [203, '<html>Sign in</html>'];
    if (url.searchParams.get('api-version') !== (line.endsWith('/comments') ? '7.0-preview.3' : '7.0'))
      return [400, { message: 'The -preview flag must be supplied for, and only for, a resource in preview.' }];
    if (line === 'GET /acme/_apis/projects/Web%20shop') return [200, project];
    const route = line.replace('/acme/Web%20shop/_apis/wit/', '');
    const present = items.filter(({ isDeleted }) => !isDeleted);
    if (route === 'GET workitemtypes/Bug')
      return [
        200,
        { name: 'Bug', fields, transitions, states: STATES.map(([name, category]) => ({ name, category })) },
      ];
    if (route === 'POST workitems/$Bug')
      return patch(call, {
        id: items.length + 1,
        fields: { 'System.State': 'New', 'System.WorkItemType': 'Bug' },
        comments: [],
      });
    if (route === 'POST wiql')
      return [
        200,
        {
          workItems: present
            .filter((item) => body.query.includes(`'${item.fields['System.Tags']}'`))
            .map(({ id }) => ({ id })),
        },
      ];
    const byId = (id: unknown) => present.find((item) => item.id === Number(id)) ?? null;
    if (route === 'POST workitemsbatch' && (body.errorPolicy === 'omit' || body.ids.every(byId)))
      return [200, { count: body.ids.length, value: body.ids.map(byId) }];
    const [, method, id, comments] = /^(\w+) workitems\/(\d+)(\/comments)?$/i.exec(route) ?? [];
    const item = byId(id);
    if (!item)
      return [404, { message: 'TF401232: Work item does not exist, or you do not have permissions to read it.' }];
    if (method === 'GET') return [200, comments ? { comments: item.comments } : item];
    return comments ? [200, { id: item.comments.push(body) }] : patch(call, item);
  }

  const server = await standIn(answer);
  return {
    ...server,
    items,
    fields,
    transitions,
    project,
    settings: { site: `${server.url}/acme`, project: 'Web shop', token: 'azure-token' },
  };
}
