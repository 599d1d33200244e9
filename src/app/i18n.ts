import { defaultI18nProvider, type I18nProvider } from 'react-admin';
import { language, t } from '@contract/i18n';
import { LANGUAGE_NAMES, type Language } from '@contract/languages';
import { inSentence } from '@contract/text';
import { switchLanguage } from '../dataProvider/messages';

type Options = Record<string, string | undefined>;

/** What the components of react-admin that the portal uses can say. */
const MESSAGES: Record<string, (options: Options) => string> = {
  'ra.action.add': () => t('Add'),
  'ra.action.cancel': () => t('Cancel'),
  'ra.action.clear_array_input': () => t('Clear the list'),
  'ra.action.clear_input_value': () => t('Clear value'),
  'ra.action.close': () => t('Close'),
  'ra.action.confirm': () => t('Confirm'),
  'ra.action.create_item': ({ item }) => t('Create {item}', { item }),
  'ra.action.delete': () => t('Delete'),
  'ra.action.move_down': () => t('Move down'),
  'ra.action.move_up': () => t('Move up'),
  'ra.action.open': () => t('Open::verb'),
  'ra.action.remove': () => t('Remove'),
  'ra.action.select_all': () => t('Select all'),
  'ra.action.select_row': () => t('Select this row'),
  'ra.action.sort': () => t('Sort'),
  'ra.action.undo': () => t('Undo'),
  'ra.boolean.false': () => t('No'),
  'ra.boolean.true': () => t('Yes'),
  'ra.input.file.upload_several': () => t('Drop some files to upload, or click to select one.'),
  'ra.input.file.upload_single': () => t('Drop a file to upload, or click to select it.'),
  'ra.input.password.toggle_hidden': () => t('Show password'),
  'ra.input.password.toggle_visible': () => t('Hide password'),
  'ra.message.are_you_sure': () => t('Are you sure?'),
  'ra.message.clear_array_input': () => t('Are you sure you want to clear the whole list?'),
  'ra.message.invalid_form': () => t('The form is not valid. Please check for errors'),
  'ra.message.loading': () => t('Please wait'),
  'ra.navigation.current_page': ({ page }) => t('Page {page}', { page }),
  'ra.navigation.first': () => t('Go to first page'),
  'ra.navigation.last': () => t('Go to last page'),
  'ra.navigation.next': () => t('Go to next page'),
  'ra.navigation.page': ({ page }) => t('Go to page {page}', { page }),
  'ra.navigation.page_range_info': ({ offsetBegin, offsetEnd, total }) =>
    t('{offsetBegin}-{offsetEnd} of {total}', { offsetBegin, offsetEnd, total }),
  'ra.navigation.page_rows_per_page': () => t('Rows per page:'),
  'ra.navigation.previous': () => t('Go to previous page'),
  'ra.notification.offline': () => t('No connectivity. Could not fetch data.'),
  'ra.page.loading': () => t('Loading'),
  'ra.sort.ASC': () => t('ascending'),
  'ra.sort.DESC': () => t('descending'),
  'ra.sort.sort_by': ({ field = '', order }) => t('Sort by {field} {order}', { field: inSentence(field), order }),
  'ra.validation.required': () => t('This is required.'),
};

/** react-admin passes labels and server messages through here too, and those must come out exactly as they went in. */
export const i18nProvider: I18nProvider = {
  translate(key: string, options?: Options) {
    if (key.startsWith('ra.')) return MESSAGES[key]?.(options ?? {}) ?? defaultI18nProvider.translate(key, options);
    return options?._ ?? key;
  },
  changeLocale: (locale) => Promise.resolve(switchLanguage(locale as Language)),
  getLocale: language,
  getLocales: () => Object.entries(LANGUAGE_NAMES).map(([locale, name]) => ({ locale, name })),
};
