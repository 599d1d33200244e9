import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { WithReply } from '../../../../ui/settings';
import { DesignEditor } from './DesignEditor';
import { DesignList, FontList } from './DesignList';
import { TypeEditor } from './TypeEditor';
import { TypeList } from './TypeList';

export default function ReportSettings(): ReactElement {
  const [query] = useSearchParams();
  const [typeId, designId] = [query.get('type'), query.get('design')];
  if (typeId)
    return (
      <WithReply key={typeId} read="GET /reporttypes/:id" id={typeId}>
        {({ reportType }) => <TypeEditor type={reportType} />}
      </WithReply>
    );
  if (designId)
    return (
      <WithReply key={designId} read="GET /reportdesigns/:id" id={designId}>
        {({ reportDesign }) => <DesignEditor design={reportDesign} />}
      </WithReply>
    );
  return (
    <>
      <TypeList />
      <DesignList />
      <FontList />
    </>
  );
}
