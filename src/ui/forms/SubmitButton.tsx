import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useFormState } from 'react-hook-form';

export function SubmitButton({ label, color }: { label: string; color?: 'error' }): ReactElement {
  return (
    <Button type="submit" variant="contained" color={color} loading={useFormState().isSubmitting}>
      {label}
    </Button>
  );
}
