import { App, Typography } from "antd";

/** Shows a secret that the server gives only once. Escape does not close it, so that it is not lost by accident. */
export function useShowSecret() {
  const { modal } = App.useApp();
  return (title: string, secret: string) =>
    void modal.info({
      title,
      content: (
        <Typography.Text code copyable>
          {secret}
        </Typography.Text>
      ),
      keyboard: false,
    });
}
