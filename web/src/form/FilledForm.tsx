import { Alert, Button } from "antd";
import { t } from "../i18n";
import { Loading } from "../ui/Loaded";
import type { Errors } from "./check";
import { FormFields } from "./FormFields";
import { KnownRequests } from "./Requests";
import { Surroundings } from "./surroundings";
import type { Filling } from "./useFilling";

type Props = {
  form: Filling;
  /** What was found on sending it. */
  errors?: Errors;
  onChange: (field: string, value: unknown) => void;
};

/** A form's controls, with what the server makes of them. */
export function FilledForm({ form, errors, onChange }: Props) {
  const { items, values, results, problems, problem, failure } = form;
  if (!form.opened) return <Loading />;
  return (
    <Surroundings value={form}>
      <KnownRequests value={form.related}>
        <FormFields
          items={items}
          values={values}
          results={results}
          errors={{ ...problems, ...errors }}
          onChange={onChange}
        />
      </KnownRequests>
      {problem && <Alert type="error" showIcon title={problem} />}
      {failure && (
        <Alert
          type="warning"
          showIcon
          title={t("form.notWorkedOut")}
          description={failure.error?.message}
          action={
            failure.error && (
              <Button size="small" onClick={failure.retry}>
                {t("common.retry")}
              </Button>
            )
          }
        />
      )}
    </Surroundings>
  );
}
