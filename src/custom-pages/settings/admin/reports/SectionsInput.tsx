import DownIcon from '@mui/icons-material/ArrowDownward';
import UpIcon from '@mui/icons-material/ArrowUpward';
import EditIcon from '@mui/icons-material/EditOutlined';
import { Box, Checkbox, FormControlLabel, IconButton, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { APPENDICES, type ReportSection, type SectionKey } from '@contract/schemas/reports';
import { REQUIRED, Text } from '../../../../ui/forms/inputs';

export function SectionsInput(): ReactElement {
  const { setValue } = useFormContext();
  const sections = useWatch({ name: 'sections' }) as ReportSection[];
  const [open, setOpen] = useState<SectionKey>();
  const change = (changed: ReportSection[]): void => setValue('sections', changed, { shouldDirty: true });
  function move(section: ReportSection, from: number, to: number): void {
    setOpen(undefined);
    change(sections.toSpliced(from, 1).toSpliced(to, 0, section));
  }
  return (
    <Box sx={{ pb: 1 }}>
      <Typography color="textSecondary" sx={{ pb: 1 }}>
        A section’s standard text comes before what the assessment says. One with nothing in it is left out.
      </Typography>
      {sections.map((section, index) => {
        const { key, title, shown } = section;
        return (
          <Box key={key} sx={{ borderBottom: 1, borderColor: 'divider' }}>
            <Box sx={{ display: 'flex', alignItems: 'center' }}>
              <FormControlLabel
                sx={{ flex: 1, mr: 0, overflowWrap: 'anywhere' }}
                label={APPENDICES.includes(key) ? `Appendix: ${title}` : title}
                control={
                  <Checkbox
                    checked={shown}
                    disabled={key === 'findings'}
                    onChange={(_event, checked) => change(sections.with(index, { ...section, shown: checked }))}
                  />
                }
              />
              <IconButton
                size="small"
                aria-label={`Edit ${title}`}
                aria-expanded={open === key}
                onClick={() => setOpen(open === key ? undefined : key)}
              >
                <EditIcon fontSize="small" />
              </IconButton>
              <IconButton
                size="small"
                aria-label={`Move ${title} up`}
                disabled={index === 0}
                onClick={() => move(section, index, index - 1)}
              >
                <UpIcon fontSize="small" />
              </IconButton>
              <IconButton
                size="small"
                aria-label={`Move ${title} down`}
                disabled={index === sections.length - 1}
                onClick={() => move(section, index, index + 1)}
              >
                <DownIcon fontSize="small" />
              </IconButton>
            </Box>
            {open === key && (
              <Stack spacing={1} sx={{ py: 1.5 }}>
                <Text source={`sections.${index}.title`} label="Heading" validate={REQUIRED} />
                <Text
                  source={`sections.${index}.text`}
                  label="Standard text"
                  multiline
                  minRows={3}
                  helperText="Markdown. It may hold {{customer}}, {{firm}}, {{testDates}} and the other placeholders for text."
                />
              </Stack>
            )}
          </Box>
        );
      })}
    </Box>
  );
}
