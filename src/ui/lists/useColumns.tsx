import { Children, cloneElement, isValidElement, useContext, type ReactElement, type ReactNode } from 'react';
import { DataTable, useListContext, type DataTableColumnProps } from 'react-admin';
import type { ListColumn } from '@contract/schemas/lists';
import { useRead } from '../../dataProvider/hooks';
import { pathOf } from '../../dataProvider/paths';
import { plainValue } from '../plainValue';
import type { EditableRow } from './CellEditor';
import { EditableCell } from './EditableCell';
import { ListLayoutContext } from './layout';

type ColumnElement = ReactElement<DataTableColumnProps<EditableRow>>;

export interface OfferedColumn {
  key: string;
  label: string;
  element: ReactNode;
}

const isColumn = (child: ReactNode): child is ColumnElement => isValidElement(child) && child.type === DataTable.Col;

function editable(column: ColumnElement, field: ListColumn | undefined): ColumnElement {
  if (!field?.input) return column;
  const { render = (row: EditableRow) => plainValue(field, row) } = column.props;
  return cloneElement(column, {
    render: (row) => (
      <EditableCell field={field} row={row}>
        {render(row)}
      </EditableCell>
    ),
  });
}

/** A table's columns as its reader wants them: its own and the further fields of their view, editable where they may. */
export function useColumns(children: ReactNode): { shown: ReactNode; offered: OfferedColumn[]; chosen: string[] } {
  const layout = useContext(ListLayoutContext);
  const query = { resource: pathOf(useListContext().resource) };
  const fields = useRead('GET /columns', { query, enabled: layout !== undefined }).data?.columns ?? [];
  if (!layout) return { shown: children, offered: [], chosen: [] };

  const isChosen = layout.columns.length > 0;
  const [first, ...rest] = Children.toArray(children);
  const named = rest.filter(isColumn).filter(({ props }) => typeof props.label === 'string' && props.label !== '');
  const fieldOf = ({ props }: ColumnElement): ListColumn | undefined =>
    fields.find(({ name, label }) => name === props.source || (!props.source && label === props.label));
  const own = named.map((column) => ({
    key: column.props.source ?? (column.props.label as string),
    label: column.props.label as string,
    // What the reader has chosen shows on any screen.
    element: cloneElement(editable(column, fieldOf(column)), isChosen ? { sx: undefined } : {}),
  }));
  const taken = [first, ...named].filter(isColumn).map(fieldOf);
  const further = fields
    .filter((field) => !taken.includes(field) && !own.some(({ label }) => label === field.label))
    .map((field) => {
      const { name, label, kind, isSortable } = field;
      const column = (
        <DataTable.Col<EditableRow>
          {...{ source: name, label, disableSort: !isSortable }}
          key={name}
          align={['number', 'money'].includes(kind) ? 'right' : undefined}
          render={(row) => plainValue(field, row)}
        />
      );
      return { key: name, label, element: editable(column, field) };
    });
  const offered = [...own, ...further];
  const chosen = isChosen ? layout.columns : own.map(({ key }) => key);
  return {
    offered,
    chosen,
    shown: [
      isColumn(first) ? editable(first, fieldOf(first)) : first,
      ...chosen.map((key) => offered.find((each) => each.key === key)?.element),
      // Such as a column of buttons.
      ...rest.filter((child) => !named.includes(child as ColumnElement)),
    ],
  };
}
