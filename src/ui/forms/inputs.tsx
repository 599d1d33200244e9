import { Box } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { required, TextInput, type TextInputProps } from 'react-admin';

export const REQUIRED = required();

/** A text input whose empty value is '', as the API has it, rather than react-admin's null. */
export function Text(props: TextInputProps): ReactElement {
  return <TextInput parse={(text: string) => text} {...props} />;
}

/** Inputs side by side, and one under another on a phone. */
export function InputRow({ children }: { children: ReactNode }): ReactElement {
  return (
    <Box
      sx={{
        display: 'grid',
        columnGap: 2,
        rowGap: 1,
        alignItems: 'start',
        gridAutoFlow: { sm: 'column' },
        gridAutoColumns: 'minmax(0, 1fr)',
        '& .MuiFormControl-root': { minWidth: 0 },
      }}
    >
      {children}
    </Box>
  );
}
