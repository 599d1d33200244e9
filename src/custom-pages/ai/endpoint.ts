/** A call that has a model answer, and the record that it is about. */
export interface AiEndpoint {
  name:
    `POST /${'assessments' | 'findings' | 'translations'}/:id/ai` | `POST /${'projects' | 'findings'}/:id/questions`;
  id: string;
}
