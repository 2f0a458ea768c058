package shop.actions;

import com.mendix.systemwideinterfaces.core.IContext;
import com.mendix.webui.CustomJavaAction;

public class MakeLabel extends CustomJavaAction<java.lang.String>
{
	private final shop.proxies.Order Order;

	public MakeLabel(IContext context, shop.proxies.Order order)
	{
		super(context);
		this.Order = order;
	}

	@java.lang.Override
	public java.lang.String executeAction() throws Exception
	{
		// BEGIN USER CODE
		String firstLine = Order.getAddress().split("\n")[0];
		return Order.getNumber() + "-" + firstLine.toUpperCase();
		// END USER CODE
	}
}
